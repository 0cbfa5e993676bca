@J3
Feature: An entry follows its directory

  Scenario Outline: The directory of a host that is <state> moves
    Given the host has registered
    And the registry lists other agents, one disabled and one whose directory is gone
    And the user <sets> the host's registry entry
    When the host's own directory moves
    And the host restarts
    And the host takes a turn
    Then the registry differs only in the host's new directory

    Examples:
      | state    | sets     |
      | enabled  | enables  |
      | disabled | disables |
