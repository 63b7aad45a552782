<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>dfs.namenode.http-address</name><value>{{master}}:9870</value></property>
  <property>
    <name>dfs.namenode.datanode.registration.ip-hostname-check</name>
    <value>false</value>
  </property>

  <!-- Any free ports, so that workers can share a host. -->
  <property><name>dfs.datanode.hostname</name><value>{{host}}</value></property>
  <property><name>dfs.datanode.address</name><value>{{host}}:0</value></property>
  <property><name>dfs.datanode.ipc.address</name><value>{{host}}:0</value></property>
  <property><name>dfs.datanode.http.address</name><value>{{host}}:0</value></property>

  <!-- Even with one worker: the second copy is made when another joins. -->
  <property><name>dfs.replication</name><value>2</value></property>

  <!-- No safe mode: a start waits for the DataNodes itself, and a lost block must not lock up
       the rest. -->
  <property><name>dfs.namenode.safemode.threshold-pct</name><value>0</value></property>
  <property><name>dfs.namenode.safemode.extension</name><value>0</value></property>

  <!-- A silent DataNode is avoided after 4 seconds and dead after 15. -->
  <property><name>dfs.heartbeat.interval</name><value>1</value></property>
  <property><name>dfs.namenode.heartbeat.recheck-interval</name><value>2500</value></property>
  <property><name>dfs.namenode.stale.datanode.interval</name><value>4000</value></property>
  <property><name>dfs.namenode.avoid.read.stale.datanode</name><value>true</value></property>
  <property><name>dfs.namenode.avoid.write.stale.datanode</name><value>true</value></property>
  <property><name>dfs.client.socket-timeout</name><value>10000</value></property>

  <!-- Closing a file waits this long, doubled each time, for the DataNode's report. -->
  <property>
    <name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name>
    <value>10</value>
  </property>
  <property>
    <name>dfs.client.block.write.locateFollowingBlock.retries</name>
    <value>11</value>
  </property>
</configuration>
