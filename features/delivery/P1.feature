@P1
Feature: A matching skill reaches the model

  Scenario: A skill on disk comes with its heading and directory
    Given "invoice-audit" is in the host's own directory
    Then the host serves "invoice-audit" under the specified heading, with its directory

  Scenario: A skill from a catalogue is served on the turn that finds it
    Given the host's catalogue offers "invoice-audit"
    Then the host serves "invoice-audit"
