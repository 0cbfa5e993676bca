@S6
Feature: The user can hide one host from the others

  Scenario: The host does not serve from a host that is disabled
    Given "invoice-audit" is in the peer's own directory
    And the peer serves "invoice-audit"
    And the host serves "invoice-audit"
    When the user disables the peer's registry entry
    And the host restarts
    Then the host no longer serves "invoice-audit"

  Scenario: An opt-out outlives a restart
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    And the peer serves "invoice-audit"
    When the user disables the host's registry entry
    And the host restarts
    And the peer restarts
    Then the host serves "invoice-audit"
    And the host's registry entry is still disabled
    And the peer no longer serves "invoice-audit"
