@J7
Feature: The default root is in the home directory

  Scenario Outline: SKILLSEARCH_HOME is <blank>
    Given SKILLSEARCH_HOME is <blank>, so that the root is ~/.evermind-skillsearch
    And "invoice-audit" is in the shared directory
    Then the host serves "invoice-audit"
    And the registry names the host's own directory by its absolute path

    Examples:
      | blank       |
      | unset       |
      | empty       |
      | only spaces |

  Scenario: A ~ in SKILLSEARCH_HOME is the home directory
    Given SKILLSEARCH_HOME is typed as "~/team-library"
    And "invoice-audit" is in the shared directory
    Then the host serves "invoice-audit"
