/*M!999999\- enable the sandbox mode */ 

CREATE DATABASE /*!32312 IF NOT EXISTS*/ `yourls` /*!40100 DEFAULT CHARACTER SET latin1 COLLATE latin1_swedish_ci */;

USE `yourls`;
INSERT INTO `yourls_log` (`click_id`, `click_time`, `shorturl`, `referrer`, `user_agent`, `ip_address`, `country_code`) VALUES (1,'2024-03-01 10:00:00','spring','https://news.example/a','curl/8.5.0','192.0.2.2','DE');
INSERT INTO `yourls_log` (`click_id`, `click_time`, `shorturl`, `referrer`, `user_agent`, `ip_address`, `country_code`) VALUES (2,'2024-03-02 10:00:00','autumn','direct','-','192.0.2.3','');
INSERT INTO `yourls_log` (`click_id`, `click_time`, `shorturl`, `referrer`, `user_agent`, `ip_address`, `country_code`) VALUES (3,'2024-03-03 10:00:00','spring','direct','curl/8.5.0','192.0.2.4','US');
INSERT INTO `yourls_options` (`option_id`, `option_name`, `option_value`) VALUES (1,'active_plugins','a:1:{i:0;s:8:\"a/b).php\";}');
INSERT INTO `yourls_url` (`keyword`, `url`, `title`, `timestamp`, `ip`, `clicks`) VALUES ('autumn','https://example.org/it\'s?a=(1),2;',NULL,'2024-03-02 09:15:00','192.0.2.1',1);
INSERT INTO `yourls_url` (`keyword`, `url`, `title`, `timestamp`, `ip`, `clicks`) VALUES ('spring','https://example.com/spring?a=1&b=2','Café \"Spring\" \\ sale','2024-03-01 09:15:00','192.0.2.1',2);
