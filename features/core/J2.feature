@J2
Feature: A right entry is left alone

  Scenario: Neither a turn nor a restart writes the registry
    Given the host has registered
    And the user has laid the registry out differently
    When the host takes a turn
    And the host restarts
    And the host takes a turn
    Then the registry was not written
