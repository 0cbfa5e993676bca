@D1
Feature: /name invokes a skill
  The skills here are hidden from the model, so that no retrieval can pass for an invocation.

  Scenario Outline: A <level> skill is invoked
    Given "invoice-audit" is in "<directory>"
    And "invoice-audit" has the key "disable-model-invocation: true"
    When the user types "/invoice-audit now"
    Then "invoice-audit" is loaded

    Examples:
      | level  | directory             |
      | user   | ~/.dsh/skills         |
      | system | ~/.dsh/skills/.system |

  Scenario: A skill can be kept from the user
    Given "invoice-audit" is in the host's own directory
    And "invoice-audit" has the key "disable-model-invocation: true"
    And the user types "/invoice-audit now"
    And "invoice-audit" is loaded
    When "invoice-audit" has the key "user-invocable: false"
    And the host restarts
    And the user types "/invoice-audit now"
    Then "invoice-audit" is not loaded

  Scenario: A slash inside a prompt invokes nothing
    Given "invoice-audit" is in the host's own directory
    And "invoice-audit" has the key "disable-model-invocation: true"
    And the user types "/invoice-audit now"
    And "invoice-audit" is loaded
    When the user types "What became of /invoice-audit lately?"
    Then "invoice-audit" is not loaded

  Scenario: A prompt that starts with a path is prose
    Given "invoice-audit" is in the host's own directory
    When the user types "/srv/books reconcile supplier ledgers against quarterly purchase orders"
    Then "invoice-audit" is loaded
