@M5
Feature: The manager deletes with care

  Scenario: A deletion needs confirming
    Given "invoice-audit" is in "./.dsh/skills"
    When the manager is called with {"action": "delete", "name": "invoice-audit"}
    Then no skill file was written or removed
    When the manager is called with {"action": "delete", "name": "invoice-audit", "confirm": true}
    Then the file of "invoice-audit" is gone

  Scenario Outline: <kind> path is no name
    Given "invoice-audit" is in "./.dsh/skills"
    And "garden-plan" is in "./.dsh/notes"
    When the manager is called with {"action": "delete", "name": "<path>", "confirm": true}
    Then no skill file was written or removed
    When the manager is called with {"action": "delete", "name": "invoice-audit", "confirm": true}
    Then the file of "invoice-audit" is gone

    Examples:
      | kind        | path                               |
      | A relative  | ../notes/garden-plan               |
      | An absolute | $PROJECT/.dsh/skills/invoice-audit |

  Scenario: A file whose name changed is not deleted under its old name
    Given "invoice-audit" is in "./.dsh/skills"
    And the manager is called with {"action": "list"}
    When the user changes the name in the file of "invoice-audit" to "bookkeeping"
    And the manager is called with {"action": "delete", "name": "invoice-audit", "confirm": true}
    Then no skill file was written or removed
    When the host restarts
    And the manager is called with {"action": "delete", "name": "bookkeeping", "confirm": true}
    Then the file of "invoice-audit" is gone

  Scenario: Deleting a flat file spares its neighbours
    Given "invoice-audit" is a flat file in "./.dsh/skills"
    And "garden-plan" is in "./.dsh/skills"
    When the manager is called with {"action": "delete", "name": "invoice-audit", "confirm": true}
    Then the file of "invoice-audit" is gone
    And the file of "garden-plan" is as it was
