@R9
Feature: A new version is taken up

  Scenario Outline: <change>
    Given the host has installed "invoice-audit" with <traits>
    When the host's catalogue publishes <news> of "invoice-audit"
    Then the host does not serve two versions of "invoice-audit" at once
    And "invoice-audit" is installed whole, with a marker
    And the shared directory holds no file of the old version of "invoice-audit"
    And the host serves only the new version of "invoice-audit"

    Examples:
      | change                                           | traits                | news             |
      | The hub's version and text change                | the version "1.0.0"   | a new version    |
      | The hub's text changes, and it gives no version  | no version            | a new text       |
      | The hub's version changes, and SKILL.md does not | the version "1.0.0"   | a new attachment |
      | A marketplace's version changes                  | ClawHub as its source | a new version    |
