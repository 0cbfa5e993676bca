@M2
Feature: The manager inspects a name

  Scenario: Every file that declares the name is shown, the winner first
    Given "invoice-audit" is in "~/.agents/skills"
    And a rival of "invoice-audit" appears in "./.dsh/skills"
    When the manager is called with {"action": "inspect", "name": "invoice-audit"}
    Then its answer shows the rival and then "invoice-audit", with frontmatter and body

  Scenario: The preview of a long body ends
    Given "invoice-audit" is in "./.dsh/skills"
    And the body of "invoice-audit" runs on for 2,000 characters
    When the manager is called with {"action": "inspect", "name": "invoice-audit"}
    Then its answer shows the start of the body of "invoice-audit", and not its end
