@R4
Feature: Unknown keys survive a rewrite

  Scenario: Keys at the top, in another entry and in the host's own are kept
    Given the registry lists other agents, one disabled and one whose directory is gone
    And the host has registered
    And the user adds keys to the registry and to each entry
    When the host's own directory moves
    And the host restarts
    And the host takes a turn
    Then the registry names the host's own directory by its absolute path
    And the keys that the user added are still there
