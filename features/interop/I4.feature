@I4
Feature: The registry is written as specified

  Scenario: The host keeps the bytes that others wrote
    Given the registry lists other agents, one disabled and one whose directory is gone
    When the host takes a turn
    Then the registry is the same to the byte, but for the note and the host's entry at its end

  Scenario: The peer keeps the bytes that the host wrote
    Given the host's own directory has "é", "技" and "&" in its path
    And the host has registered
    Then the registry is in the specified form
    When the peer takes a turn
    Then the registry is the same to the byte, but for the note and the peer's entry at its end
