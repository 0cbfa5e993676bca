@S4
Feature: Hosts serve each other's own skills

  @pair
  Scenario: The host serves a skill of the peer
    Given "invoice-audit" is in the peer's own directory
    And the peer serves "invoice-audit"
    Then the host serves "invoice-audit"

  Scenario: The peer serves a skill of the host
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    Then the peer serves "invoice-audit"
