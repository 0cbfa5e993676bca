@R14
Feature: Slow catalogues do not hold a turn

  Scenario Outline: All catalogues <misbehave>
    Given "invoice-audit" is in the host's own directory
    And the host has served "invoice-audit" on healthy turns
    When all catalogues <misbehave>
    Then the host serves "invoice-audit" at most 8 seconds later than on a healthy turn

    Examples:
      | misbehave       |
      | hang            |
      | trickle         |
      | rate-limit      |
      | answer nonsense |

  Scenario: Two downloads hang
    Given "invoice-audit" is in the host's own directory
    And the host may serve 3 skills on a turn
    And the host has served "invoice-audit" on healthy turns
    When the host's catalogue offers two more skills on the subject of "invoice-audit"
    And the download hangs
    Then the host serves "invoice-audit" at most 8 seconds later than on a healthy turn
