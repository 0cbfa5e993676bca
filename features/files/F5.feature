@F5
Feature: Skills may be in any language

  Scenario Outline: A skill <language>
    Given the host's own directory has "invoice-audit" saved <language>
    Then the host serves "invoice-audit"

    Examples:
      | language          |
      | in Chinese        |
      | in Japanese       |
      | in Korean         |
      | in Russian        |
      | in accented Latin |
