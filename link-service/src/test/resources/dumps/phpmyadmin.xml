<?xml version="1.0" encoding="utf-8"?>
<pma_xml_export version="1.0" xmlns:pma="https://www.phpmyadmin.net/some_doc_url/">
  <pma:structure_schemas>
    <pma:database name="yourls"><pma:table name="yourls_url">CREATE TABLE yourls_url (keyword varchar(100));</pma:table></pma:database>
  </pma:structure_schemas>
  <database name="yourls">
    <table name="yourls_log"><column name="click_id">1</column><column name="click_time">2024-03-01 10:00:00</column><column name="shorturl">spring</column><column name="referrer">direct</column><column name="user_agent">curl/8.5.0</column><column name="ip_address">192.0.2.2</column><column name="country_code">DE</column></table>
    <table name="yourls_log"><column name="click_id">2</column><column name="click_time">2024-03-02 10:00:00</column><column name="shorturl">autumn</column><column name="referrer">direct</column><column name="user_agent">curl/8.5.0</column><column name="ip_address">192.0.2.2</column><column name="country_code">NULL</column></table>
    <table name="yourls_log"><column name="click_id">3</column><column name="click_time">2024-03-03 10:00:00</column><column name="shorturl">spring</column><column name="referrer">direct</column><column name="user_agent">curl/8.5.0</column><column name="ip_address">192.0.2.2</column><column name="country_code">US</column></table>
    <table name="yourls_options"><column name="option_id">1</column><column name="option_name">version</column><column name="option_value">1.10.2</column></table>
    <table name="yourls_url"><column name="keyword">autumn</column><column name="url">https://example.org/it&#x27;s?a=(1),2;</column><column name="title">NULL</column><column name="timestamp">2024-03-02 09:15:00</column><column name="ip">192.0.2.1</column><column name="clicks">1</column></table>
    <table name="yourls_url"><column name="keyword">spring</column><column name="url">https://example.com/spring?a=1&amp;b=2</column><column name="title">Café &quot;Spring&quot; \ sale</column><column name="timestamp">2024-03-01 09:15:00</column><column name="ip">192.0.2.1</column><column name="clicks">2</column></table>
  </database>
</pma_xml_export>
