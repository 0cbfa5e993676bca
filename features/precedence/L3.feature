@L3
Feature: The copy that lost is reported

  Scenario: The report names the loser, and the winner's level and path
    Given "invoice-audit" is in "~/.agents/skills"
    And a rival of "invoice-audit" appears in "./.dsh/skills"
    And the host serves the rival alone
    Then the host reports ".agents/skills/invoice-audit" as beaten by the project skill in ".dsh/skills/invoice-audit"
