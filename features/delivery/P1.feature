@P1
Feature: A matching skill reaches the model

  Scenario: A skill on disk comes with its heading and directory
    Given "invoice-audit" is in the host's own directory
    Then the host serves "invoice-audit" under the specified heading, with its directory

  Scenario: The directory of an install that kept its wrapper is the one with SKILL.md
    Given another agent has installed "invoice-audit" with a wrapped bundle
    Then the host serves "invoice-audit" under the specified heading, with its directory

  Scenario: A skill from a catalogue is served on the turn that finds it
    Given the host's catalogue offers "invoice-audit"
    Then the host serves "invoice-audit" under the name "invoice-audit"

  Scenario: The whole body is served
    Given "invoice-audit" is in the host's own directory
    And the body of "invoice-audit" has rules, a heading and code
    Then the host serves the whole body of "invoice-audit"

  Scenario: No more than TOP_K skills are served
    Given four skills in the host's own directory are on the subject of "invoice-audit"
    Then the host serves some of them, and no more than TOP_K
