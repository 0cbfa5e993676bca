@R10
Feature: The user's work is never destroyed

  Scenario Outline: The user <works on> an installed skill
    Given the host has installed "invoice-audit" with the version "1.0.0"
    And the host's catalogue publishes a new version of "invoice-audit"
    And the host tries to update "invoice-audit"
    And "invoice-audit" is installed whole, with a marker
    When the user <works on> the install of "invoice-audit"
    And the host's catalogue publishes a new version of "invoice-audit"
    And the host is given the chance to update "invoice-audit"
    Then the user's work still exists

    Examples:
      | works on               |
      | edits SKILL.md in      |
      | edits an attachment in |
      | adds a file to         |

  Scenario: The user edits a skill that another agent installed
    Given another agent has installed "invoice-audit" with a flat bundle and the version "1.0.0"
    And the host serves "invoice-audit"
    When the user edits SKILL.md in the install of "invoice-audit"
    And the host's catalogue publishes a new version of "invoice-audit"
    And the host is given the chance to update "invoice-audit"
    Then the user's work still exists
