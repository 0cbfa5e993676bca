@M8
Feature: /skills answers the user and costs the model nothing

  Scenario: The user types /skills
    Given "invoice-audit" is in "./.dsh/skills"
    And a skill file in "./.dsh/skills" is binary
    When the user types "/skills"
    Then nothing reaches the model
    And the user is shown "invoice-audit"

  Scenario Outline: The user types <command>
    Given "invoice-audit" is in "./.dsh/skills"
    And a skill file in "./.dsh/skills" is binary
    When the user types "<command>"
    Then nothing reaches the model
    And the user is shown "<text>"
    And a bare /skills gets another answer

    Examples:
      | command                    | text                       |
      | /skills show invoice-audit | Reconcile supplier ledgers |
      | /skills validate           | broken-file                |
      | /skills roots              | .dsh/skills                |

  Scenario: The user creates a skill
    When the user types "/skills create tea-brewing Steep oolong leaves briefly"
    Then nothing reaches the model
    And a .dsh/skills directory has a skill "tea-brewing" described as "Steep oolong leaves briefly"

  Scenario: The user disables and enables a skill
    Given "invoice-audit" is in "./.dsh/skills"
    And the host serves "invoice-audit"
    When the user types "/skills disable invoice-audit"
    Then nothing reaches the model
    And the host no longer serves "invoice-audit"
    When the user types "/skills enable invoice-audit"
    Then nothing reaches the model
    And the host serves "invoice-audit"

  Scenario: The user deletes a skill
    Given "invoice-audit" is in "./.dsh/skills"
    When the user types "/skills delete invoice-audit"
    Then the file of "invoice-audit" is as it was
    When the user types "/skills delete invoice-audit --yes"
    Then nothing reaches the model
    And the file of "invoice-audit" is gone
