@R2
Feature: An opt-out counts as people type it

  Scenario Outline: The opt-out is typed <how>
    Given "invoice-audit" is in another agent's directory
    And "garden-plan" is in a third agent's directory
    And the host serves "invoice-audit"
    When the user types the registry anew <how>, with the other agent disabled
    And the host restarts
    Then the host no longer serves "invoice-audit"
    And the host serves "garden-plan"
    And the other agent is still disabled

    Examples:
      | how                    |
      | with a byte-order mark |
      | with CRLF              |
      | with a trailing comma  |
      | with false in quotes   |
