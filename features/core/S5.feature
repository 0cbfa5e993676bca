@S5
Feature: The shared directory is live

  Scenario: A skill that is added by hand is served on the next turn
    Given the host is running
    When the user puts "invoice-audit" in the shared directory
    Then the host serves "invoice-audit"

  Scenario: An edit is seen on the next turn
    Given "invoice-audit" is in the shared directory
    And the host serves "invoice-audit"
    When the user edits "invoice-audit"
    Then the host serves only the new version of "invoice-audit"

  Scenario: A deletion is seen on the next turn
    Given "invoice-audit" is in the shared directory
    And the host serves "invoice-audit"
    When the user deletes "invoice-audit"
    Then the host no longer serves "invoice-audit"
