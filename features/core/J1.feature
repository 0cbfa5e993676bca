@J1
Feature: A host registers its own directory

  Scenario: The entry is there after the first retrieval
    When the host takes a turn
    Then the registry names the host's own directory by its absolute path

  Scenario: A relative directory is registered as an absolute one
    Given the host's own directory is configured as a relative path
    When the host takes a turn
    Then the registry names the host's own directory by its absolute path

  Scenario: A deleted entry is back after a restart
    Given the host has registered
    When the user deletes the host's registry entry
    And the host restarts
    And the host takes a turn
    Then the registry names the host's own directory by its absolute path

  Scenario: Of several directories the first is registered
    Given "invoice-audit" is in a further configured directory
    When the host takes a turn
    Then the registry names the host's own directory by its absolute path

  Scenario: Registering keeps the entries of others
    Given the registry lists other agents, one disabled and one whose directory is gone
    When the host takes a turn
    Then the registry differs only in the host's new entry
