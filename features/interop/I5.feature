@I5
Feature: A host manages what others installed

  Scenario Outline: A <layout> install is listed
    Given another agent has installed "invoice-audit" with a <layout> bundle
    Then the host lists "invoice-audit" as installed

    Examples:
      | layout  |
      | flat    |
      | wrapped |

  Scenario: An install whose marker has no origin is listed
    Given another agent has installed "invoice-audit" with a flat bundle
    And the marker of "invoice-audit" has only a source and a slug
    Then the host lists "invoice-audit" as installed

  Scenario Outline: A <layout> install is uninstalled
    Given another agent has installed "invoice-audit" with a <layout> bundle
    And another agent has installed "garden-plan" with a <layout> bundle and the slug "acme_tools_invoice-audit-kit-2"
    When the host uninstalls "invoice-audit"
    Then the install folder of "invoice-audit" is gone
    And "garden-plan" is installed whole, with a marker

    Examples:
      | layout  |
      | flat    |
      | wrapped |

  Scenario: A deeper marker is not listed
    Given another agent has installed "invoice-audit" with a flat bundle
    And the host lists "invoice-audit" as installed
    When the user moves "invoice-audit" two folders down
    And another agent installs "garden-plan" with a flat bundle
    Then the host lists "garden-plan" as installed, and not "invoice-audit"

  Scenario: A deeper marker is not uninstalled
    Given another agent has installed "invoice-audit" with a flat bundle
    And another agent has installed "garden-plan" with a flat bundle
    And the user moves "invoice-audit" two folders down
    When the host uninstalls "garden-plan"
    And the host uninstalls "invoice-audit"
    Then the install folder of "garden-plan" is gone
    And the file of "invoice-audit" is as it was
