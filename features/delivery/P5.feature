@P5
Feature: One catalogue's outage is survived and reported

  Scenario: Local skills and the other catalogues are still served
    Given "invoice-audit" is in the host's own directory
    And the host's catalogue offers "garden-plan" with ClawHub as its source
    And the hub is unreachable
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"
    And the host has asked the hub

  Scenario: The outage is reported, without the API key
    Given "invoice-audit" is in the host's own directory
    And the host has served "invoice-audit" on healthy turns
    When the hub is unreachable
    Then the host serves "invoice-audit", and says something that it did not say on a healthy turn
    And the host's stderr and log do not show the API key
