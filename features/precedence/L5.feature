@L5
Feature: Roots are read once, flat files included

  Scenario: Two roots lead to one directory
    Given "invoice-audit" is in "~/.dsh/skills"
    And "~/.agents/skills" is a link to "~/.dsh/skills"
    Then the host serves "invoice-audit" from disk, exactly once

  Scenario: A flat file at the top of a root is a skill
    Given "invoice-audit" is a flat file in "~/.dsh/skills"
    Then the host serves "invoice-audit" under the name "invoice-audit"
