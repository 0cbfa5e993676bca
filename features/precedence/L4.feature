@L4
Feature: The model is shown each skill's level

  Scenario: Served text tells a project skill from a user skill
    Given "invoice-audit" is in "./.dsh/skills"
    And "garden-plan" is in "~/.dsh/skills"
    Then the host serves "invoice-audit" as a project skill, and "garden-plan" as a user skill

  Scenario: The listing is grouped by level
    Given "invoice-audit" is in "./.dsh/skills"
    And "garden-plan" is in "~/.dsh/skills"
    And "star-chart" is in "./.agents/skills"
    Then the host's listing has "invoice-audit" under "Project skills"
    And the host's listing has "star-chart" under "Project skills"
    And the host's listing has "garden-plan" under "User skills"
