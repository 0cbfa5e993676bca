@P5
Feature: One catalogue's outage is survived and reported

  Scenario Outline: Local skills and the other catalogues are served while <down> is unreachable
    Given "invoice-audit" is in the host's own directory
    And the host's catalogue offers "garden-plan" with <traits>
    And <down> is unreachable
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"
    And the host has met the outage

    Examples:
      | down        | traits                    |
      | the hub     | ClawHub as its source     |
      | ClawHub     | skillhub.cn as its source |
      | skillhub.cn | a wrapped bundle          |

  Scenario: The outage is reported, without the API key
    Given "invoice-audit" is in the host's own directory
    And the host has served "invoice-audit" on healthy turns
    Then the host serves "invoice-audit" in two outages of the hub, and both times says what it does not say on a healthy turn
    And the host's stderr and log do not show the API key
