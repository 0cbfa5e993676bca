@R1
Feature: Hosts can start together

  Scenario: The host starts at the same moment as 15 others
    Given the registry lists other agents, one disabled and one whose directory is gone
    When the host and 15 other agents start at the same moment
    And the host takes a turn
    Then the registry parses, and its opt-out is still there
    And the registry names the host's own directory by its absolute path

  Scenario: An agent that is reading the registry never finds it half written
    Given the registry lists other agents, one disabled and one whose directory is gone
    And another agent has the registry open
    When the host takes a turn
    Then the registry names the host's own directory by its absolute path
    And the agent that has the registry open still reads it as it was
