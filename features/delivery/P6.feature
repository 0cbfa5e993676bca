@P6
Feature: A restart changes nothing

  Scenario: The same skills are served after a restart
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the shared directory
    And the host has installed "star-chart"
    And the host's catalogue withdraws "star-chart"
    And the host serves "invoice-audit"
    And the host serves "garden-plan"
    When the host restarts
    Then the host serves "invoice-audit" from disk, exactly once
    And the host serves "garden-plan" from disk, exactly once
    And the host serves "star-chart" from disk, exactly once
