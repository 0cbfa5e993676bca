@S8
Feature: A failed update keeps the old version

  Scenario Outline: The download <fails>
    Given the host has installed "invoice-audit" with the version "1.0.0"
    And the host's catalogue publishes a new version of "invoice-audit"
    And the download <fails>
    When the host tries to update "invoice-audit"
    Then the old version of "invoice-audit" is installed, byte for byte
    And the shared directory holds no stray folder
    And the host serves the old version of "invoice-audit"
    When the fault is lifted
    And the host restarts
    And the host is given the chance to update "invoice-audit"
    Then "invoice-audit" is installed whole, with a marker
    And the host serves "invoice-audit"

    Examples:
      | fails         |
      | is dropped    |
      | gets HTTP 500 |
      | is cut short  |
      | is not a zip  |
