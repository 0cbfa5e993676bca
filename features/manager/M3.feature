@M3
Feature: The manager creates skills

  Scenario Outline: A skill is created in the <scope> scope
    When the manager creates "invoice-audit" with {"scope": "<scope>"}
    Then "<directory>" has a valid file for "invoice-audit"
    And the file of "invoice-audit" has no key "disable-model-invocation"
    And the file of "invoice-audit" has no key "user-invocable"
    When the host restarts
    Then the host serves "invoice-audit"

    Examples:
      | scope   | directory     |
      | project | ./.dsh/skills |
      | user    | ~/.dsh/skills |

  Scenario: An invocation key is written only to restrict
    When the manager creates "invoice-audit" with {"scope": "user", "model_invocable": false, "user_invocable": true}
    Then "~/.dsh/skills" has a valid file for "invoice-audit"
    And the file of "invoice-audit" says "disable-model-invocation: true"
    And the file of "invoice-audit" has no key "user-invocable"

  Scenario Outline: A name <flaw> is refused
    Given the manager creates "invoice-audit" with {"scope": "user"}
    And "~/.dsh/skills" has a valid file for "invoice-audit"
    When the manager creates "garden-plan" with {"scope": "user", "name": "<name>"}
    Then no skill file was written or removed

    Examples:
      | flaw                      | name                                                              |
      | that exists               | invoice-audit                                                     |
      | with capitals             | Garden_Plan                                                       |
      | with two hyphens in a row | garden--plan                                                      |
      | that is a path            | ../garden-plan                                                    |
      | of 65 characters          | garden-plan-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx |
