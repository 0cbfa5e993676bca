@P4
Feature: The modes exclude each other

  Scenario: In auto no tool is offered
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    Then in auto the host offers no skill_search, and stays alive

  Scenario: In on_demand nothing is injected
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    Then in on_demand the host injects nothing about "invoice-audit"

  Scenario: A misspelt mode does not go unnoticed
    Given the host is running
    When the user misspells the mode as "on_demnad"
    And the host restarts
    Then the host refuses to load, or names "on_demnad" on its stderr or in its log
