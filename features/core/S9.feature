@S9
Feature: A corrupt registry costs no turn

  Scenario Outline: The registry is <corrupt>
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the shared directory
    And the registry is <corrupt>
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"

    Examples:
      | corrupt               |
      | cut short             |
      | binary junk           |
      | JSON of another shape |
      | a JSON list           |
