@R11
Feature: An uninstalled skill stays away

  Scenario Outline: The <remover> uninstalls a skill that the catalogue still offers
    Given the log of removals holds a record and a bad line
    And the host has installed "invoice-audit"
    And the host serves "invoice-audit"
    When the <remover> uninstalls "invoice-audit"
    Then the host no longer serves "invoice-audit"
    When the host restarts
    Then the host no longer serves "invoice-audit"
    And the shared directory holds no copy of "invoice-audit"

    Examples:
      | remover |
      | host    |
      | peer    |

  Scenario: The log's last line has no newline
    Given the log of removals holds a record and half a line
    And the host has installed "invoice-audit"
    And the host serves "invoice-audit"
    When the host uninstalls "invoice-audit"
    Then the removal of "invoice-audit" is on record
    And the log of removals still has its earlier record
    When the host restarts
    Then the host no longer serves "invoice-audit"
