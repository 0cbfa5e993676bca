@S3
Feature: Hosts serve each other's installs

  @live @pair
  Scenario: The host serves what the peer installed
    Given the peer has installed "invoice-audit"
    Then the host serves "invoice-audit"

  @live
  Scenario: The peer serves what the host installed
    Given the host has installed "invoice-audit"
    Then the peer serves "invoice-audit"

  Scenario: A running host serves an install that kept its wrapper
    Given the host is running
    When another agent installs "invoice-audit" with a wrapped bundle
    Then the host serves "invoice-audit"
