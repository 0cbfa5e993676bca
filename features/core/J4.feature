@J4
Feature: Sharing can be turned off

  Scenario Outline: With sharing off the host does not read <place>
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in <place>
    And the host serves "garden-plan"
    When the user turns sharing off
    And the host restarts
    Then the host serves "invoice-audit"
    And the host no longer serves "garden-plan"

    Examples:
      | place                     |
      | the shared directory      |
      | another agent's directory |

  Scenario Outline: Sharing is turned off by <word>
    Given "garden-plan" is in the shared directory
    And the host serves "garden-plan"
    When the user turns sharing off
    And SKILLSEARCH_SHARE_SKILLS is "<word>"
    And the host restarts
    Then the host no longer serves "garden-plan"

    Examples:
      | word |
      | 0    |
      | OFF  |
