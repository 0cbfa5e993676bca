@D3
Feature: A broken chain is refused and shown

  Scenario Outline: <flaw>
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the host's own directory
    And "invoice-audit" has the key "metadata: {requires: [garden-plan]}"
    And "garden-plan" has the key "metadata: {requires: [<last>]}"
    Then the host refuses "invoice-audit", and shows the chain "invoice-audit, garden-plan, <last>"
    And the host's next turn works

    Examples:
      | flaw                          | last          |
      | Two skills require each other | invoice-audit |
      | A dependency is missing       | star-chart    |
