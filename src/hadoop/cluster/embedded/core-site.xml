<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://{{master}}:9000</value></property>

  <!-- Each daemon is given its own, as a system property, and keeps its data there. -->
  <property><name>hadoop.tmp.dir</name><value>{{folder}}/tmp</value></property>

  <!-- Give up on a lost host in seconds. -->
  <property><name>ipc.client.connect.retry.interval</name><value>100</value></property>
  <property><name>ipc.client.connect.timeout</name><value>2000</value></property>
  <property><name>ipc.client.connect.max.retries.on.timeouts</name><value>1</value></property>
  <property><name>ipc.client.rpc-timeout.ms</name><value>20000</value></property>
</configuration>
