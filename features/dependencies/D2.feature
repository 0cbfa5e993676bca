@D2
Feature: A skill brings all that it requires

  Background:
    Given "invoice-audit" is in the host's own directory
    And "star-chart" is in "~/.dsh/skills/.system"
    And "garden-plan" is in the host's own directory
    And "bike-repair" is in "~/.dsh/skills"
    And "invoice-audit" has the key "metadata: {requires: [star-chart, garden-plan]}"
    And "star-chart" has the key "metadata: {requires: [bike-repair]}"
    And "garden-plan" has the key "metadata: {requires: [bike-repair]}"

  Scenario: A retrieved skill comes after its dependencies, each once
    When the host is asked about "invoice-audit"
    Then exactly these are loaded, in this order: "bike-repair, star-chart, garden-plan, invoice-audit"

  Scenario: An invoked skill comes after its dependencies, each once
    When the user types "/invoice-audit now"
    Then exactly these are loaded, in this order: "bike-repair, star-chart, garden-plan, invoice-audit"
