@G4
Feature: Memories do not crowd out a skill

  Scenario: A skill gets a slot beside memories that match better
    Given three memories in the shared directory match "invoice-audit" closely
    And the host serves the memories
    When a skill that matches "invoice-audit" loosely appears in the shared directory
    Then the host serves "invoice-audit"
