@R7
Feature: Work folders are not skills

  Scenario Outline: Nothing is served from a folder named *.<kind>-*
    Given another agent has installed "invoice-audit" with a flat bundle
    And another agent has installed "garden-plan" with a flat bundle
    And the host serves "invoice-audit"
    When "invoice-audit" becomes the "<kind>" work folder of "garden-plan"
    And the host restarts
    Then the host no longer serves "invoice-audit"

    Examples:
      | kind     |
      | incoming |
      | retiring |
      | removing |

  Scenario Outline: Nothing is listed from a folder named *.<kind>-*
    Given another agent has installed "invoice-audit" with a flat bundle
    And another agent has installed "garden-plan" with a flat bundle
    And the host lists "invoice-audit" as installed
    When "invoice-audit" becomes the "<kind>" work folder of "garden-plan"
    Then the host lists "garden-plan" as installed, and not "invoice-audit"

    Examples:
      | kind     |
      | incoming |
      | retiring |
      | removing |
