@M4
Feature: The manager updates only what it is given

  Scenario: A new description keeps the other keys and the body
    Given "invoice-audit" is in "./.dsh/skills"
    And "invoice-audit" has the key "license: MIT"
    And "invoice-audit" has the key "whenToUse: At year end"
    When the manager is called with {"action": "update", "name": "invoice-audit", "description": "Totals: check them twice"}
    Then the file of "invoice-audit" says "description: Totals: check them twice"
    And the file of "invoice-audit" says "license: MIT"
    And the file of "invoice-audit" says "whenToUse: At year end"
    And the file of "invoice-audit" has its body

  Scenario: New content replaces the body and keeps the keys
    Given "invoice-audit" is in "./.dsh/skills"
    And "invoice-audit" has the key "license: MIT"
    When the manager gives "invoice-audit" a new body
    Then "./.dsh/skills" has a valid file for "invoice-audit"
    And the file of "invoice-audit" says "license: MIT"
