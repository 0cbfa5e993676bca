@D4
Feature: A dependency is sent once in a session

  Background:
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the host's own directory
    And "star-chart" is in the host's own directory
    And "garden-plan" has the key "metadata: {requires: [star-chart]}"

  Scenario: The second use gives name and path, and a new session the body
    Given "invoice-audit" has the key "metadata: {requires: [star-chart]}"
    And a session begins
    When the host is asked about "invoice-audit"
    Then "star-chart" is loaded
    When the host is asked about "garden-plan"
    Then "garden-plan" is loaded
    And "star-chart" is given by name and path only
    When a session begins
    And the host is asked about "garden-plan"
    Then "star-chart" is loaded

  Scenario: A refused turn does not count as sending
    Given "invoice-audit" has the key "metadata: {requires: [star-chart, bike-repair]}"
    And a session begins
    When the host is asked about "invoice-audit"
    And the host is asked about "garden-plan"
    Then the session has had the body of "star-chart" exactly once
