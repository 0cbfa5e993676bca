@I6
Feature: One skill has one folder

  @pair
  Scenario: The host retrieves what the peer has installed
    Given the peer has installed "invoice-audit"
    And the host's catalogue offers "invoice-audit" too
    Then the host serves "invoice-audit"
    And the shared directory holds one copy of "invoice-audit"

  Scenario: The peer retrieves what the host has installed
    Given the host has installed "invoice-audit"
    And the peer's catalogue offers "invoice-audit" too
    Then the peer serves "invoice-audit"
    And the shared directory holds one copy of "invoice-audit"
