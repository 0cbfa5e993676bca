@R16
Feature: Hosts can install one skill together

  Scenario Outline: The downloads of three other agents end <when>
    Given the host's catalogue offers "invoice-audit"
    Then no turn fails when three other agents install "invoice-audit" too, and their downloads end <when>
    And "invoice-audit" is installed whole, with a marker
    And the shared directory holds one copy of "invoice-audit"
    And the shared directory holds no stray folder
    And the host serves "invoice-audit" from disk, exactly once

    Examples:
      | when              |
      | with the host's   |
      | before the host's |
