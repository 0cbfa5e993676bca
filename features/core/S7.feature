@S7
Feature: An uninstall is whole, recorded and seen by all

  Scenario Outline: The host uninstalls a skill that came in a <layout> bundle
    Given the host has installed "invoice-audit" with a <layout> bundle
    And another agent has installed "garden-plan" with the slug "acme_tools_invoice-audit-kit-2"
    And the host serves "invoice-audit"
    And the host's catalogue withdraws "invoice-audit"
    When the host uninstalls "invoice-audit"
    Then the install folder of "invoice-audit" is gone
    And the removal of "invoice-audit" is on record
    And "garden-plan" is installed whole, with a marker
    And the host no longer serves "invoice-audit"

    Examples:
      | layout  |
      | flat    |
      | wrapped |

  Scenario Outline: The host stops serving what the <installer> installed and the peer uninstalled
    Given the <installer> has installed "invoice-audit"
    And the host serves "invoice-audit"
    And the <installer>'s catalogue withdraws "invoice-audit"
    When the peer uninstalls "invoice-audit"
    Then the host no longer serves "invoice-audit"

    Examples:
      | installer |
      | host      |
      | peer      |
