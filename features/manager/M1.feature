@M1
Feature: The manager lists skills and roots

  Scenario: Every skill file is listed, shadowed and flat ones too
    Given "invoice-audit" is in "~/.agents/skills"
    And a rival of "invoice-audit" appears in "./.dsh/skills"
    And "garden-plan" is a flat file in "./.dsh/skills"
    When the manager is called with {"action": "list"}
    Then its answer names the files of "invoice-audit", its rival and "garden-plan"
    And its answer has the words "bundle, flat"

  Scenario: The listing shows that a skill is hidden from the model
    Given "invoice-audit" is in "./.dsh/skills"
    And the manager is called with {"action": "list"}
    When "invoice-audit" has the key "disable-model-invocation: true"
    And the host restarts
    And the manager is called with {"action": "list"}
    Then what its answer says of "invoice-audit" has changed

  Scenario: The listing shows that a skill is shadowed
    Given "invoice-audit" is in "~/.agents/skills"
    And a rival of "invoice-audit" appears in "./.dsh/skills"
    And the manager is called with {"action": "list"}
    When the rival takes another name
    And the host restarts
    And the manager is called with {"action": "list"}
    Then what its answer says of "invoice-audit" has changed

  Scenario: The roots are listed with their ranks
    Given "invoice-audit" is in "./.dsh/skills"
    And "garden-plan" is in "~/.agents/skills"
    When the manager is called with {"action": "roots"}
    Then its answer has "./.dsh/skills" with rank 100
    And its answer has "~/.agents/skills" with rank 500
