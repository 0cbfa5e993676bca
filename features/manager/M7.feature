@M7
Feature: A skill can be hidden from the model

  Scenario: A key that is typed by hand takes effect on the next turn
    Given "invoice-audit" is in "./.dsh/skills"
    And the host serves "invoice-audit"
    When "invoice-audit" has the key "disable-model-invocation: true"
    Then the host no longer serves "invoice-audit"

  Scenario: The manager's change takes effect on the next turn
    Given "invoice-audit" is in "./.dsh/skills"
    And the host serves "invoice-audit"
    When the manager is called with {"action": "update", "name": "invoice-audit", "model_invocable": false}
    Then the host no longer serves "invoice-audit"
    When the manager is called with {"action": "update", "name": "invoice-audit", "model_invocable": true}
    Then the host serves "invoice-audit"
