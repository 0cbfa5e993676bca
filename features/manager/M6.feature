@M6
Feature: The manager names what is broken

  Scenario: A broken file is named, with its own reason
    Given a skill file in "./.dsh/skills" is binary
    And the manager is called with {"action": "validate"}
    When a skill file in "./.dsh/skills" is empty
    And the host restarts
    And the manager is called with {"action": "validate"}
    Then both its answers name the broken file, for different reasons

  Scenario: An ignored folder is named
    Given "./.dsh/skills/half-done" is a folder with no skill
    When the manager is called with {"action": "validate"}
    Then its answer has the words "half-done"

  Scenario: An unreadable root is named
    Given "invoice-audit" is in "~/.agents/skills"
    And file permissions bind the host
    And the manager is called with {"action": "validate"}
    When "~/.agents/skills" cannot be read
    And the host restarts
    And the manager is called with {"action": "validate"}
    Then its answer has a new line that names "~/.agents/skills"
