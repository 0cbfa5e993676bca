@R3
Feature: An unreadable registry is never overwritten

  Scenario Outline: The registry is <corrupt>
    Given the host has registered
    When the registry is <corrupt>
    And the host takes a turn
    And the host restarts
    And the host takes a turn
    Then the registry was not written

    Examples:
      | corrupt             |
      | cut short           |
      | in a merge conflict |
