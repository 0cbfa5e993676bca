@R8
Feature: An unchanged skill is downloaded once

  Scenario Outline: The skill came with <traits>
    Given the host has installed "invoice-audit" with <traits>
    When the host serves "invoice-audit" on two turns and after a restart
    Then the host has downloaded once
    And nothing in the shared directory was written

    Examples:
      | traits                              |
      | a flat bundle                       |
      | a wrapped bundle                    |
      | a skill_md unlike the bundle's file |
