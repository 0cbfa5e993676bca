@S2
Feature: A kept skill is served from disk, once

  @live
  Scenario: The catalogue's id is a UUID
    Given the host has installed "invoice-audit"
    Then the host serves "invoice-audit" from disk, exactly once
    When the host restarts
    Then the host serves "invoice-audit" from disk, exactly once

  Scenario Outline: The skill came with <traits>
    Given the host has installed "invoice-audit" with <traits>
    Then the host serves "invoice-audit" from disk, exactly once
    When the host restarts
    Then the host serves "invoice-audit" from disk, exactly once

    Examples:
      | traits                                                     |
      | its slug as its id                                         |
      | a flat bundle                                              |
      | a skill_md unlike the bundle's file                        |
      | its slug as its id and a skill_md unlike the bundle's file |
