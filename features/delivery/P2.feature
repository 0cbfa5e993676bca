@P2
Feature: A model can answer from a skill

  Scenario: The reply holds a fact that only the skill has
    Given "invoice-audit" is in the host's own directory
    Then a model that is asked for the house code of "invoice-audit" replies with it
