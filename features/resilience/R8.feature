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

  Scenario: The skill was updated
    Given the host has installed "invoice-audit" with the version "1.0.0"
    And the host's catalogue publishes a new version of "invoice-audit"
    And the host tries to update "invoice-audit"
    And "invoice-audit" is installed whole, with a marker
    When the host serves "invoice-audit" on two turns and after a restart
    Then the host has downloaded twice
    And nothing in the shared directory was written
