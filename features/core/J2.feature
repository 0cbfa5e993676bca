@J2
Feature: A right entry is left alone

  Scenario Outline: Neither a turn nor a restart writes an entry that is <state>
    Given the host has registered
    And the user <sets> the host's registry entry
    And the user has laid the registry out differently
    When the host takes a turn
    And the host restarts
    And the host takes a turn
    Then the registry was not written

    Examples:
      | state    | sets     |
      | enabled  | enables  |
      | disabled | disables |
