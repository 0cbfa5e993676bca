@R15
Feature: A running host sees every change

  Scenario: An edit of the registry
    Given "invoice-audit" is in another agent's directory
    And the host serves "invoice-audit"
    When the user disables the other agent's registry entry
    Then the host no longer serves "invoice-audit"

  Scenario: A new host
    Given the host is running
    And "invoice-audit" is in the peer's own directory
    When the peer takes a turn
    Then the host serves "invoice-audit"

  Scenario: A change in another host's directory
    Given "invoice-audit" is in another agent's directory
    And the host serves "invoice-audit"
    When the user edits "invoice-audit"
    And the user puts "garden-plan" in another agent's directory
    Then the host serves only the new version of "invoice-audit"
    And the host serves "garden-plan"

  Scenario: A shared directory that did not exist at the start
    Given the shared directory does not exist
    And the host is running
    When the user puts "invoice-audit" in the shared directory
    Then the host serves "invoice-audit"
