@J5
Feature: SKILLSEARCH_SKILLS_DIRS is a list

  Scenario: Every directory in the list is read
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in a further configured directory
    And "star-chart" is in a further configured directory
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"
    And the host serves "star-chart"

  Scenario Outline: A value that is <blank> counts as unset
    Given "invoice-audit" is in the shared directory
    And the host serves "invoice-audit"
    Then with SKILLSEARCH_SKILLS_DIRS <blank>, the host registers and serves as it does with the variable unset

    Examples:
      | blank       |
      | empty       |
      | only spaces |
