<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="@IDENTIFIER@"
    android:versionCode="@BUILD@" android:versionName="@VERSION@">
  <uses-sdk android:minSdkVersion="24" android:targetSdkVersion="35"/>
  <uses-feature android:glEsVersion="0x00030000" android:required="true"/>
  <uses-feature android:name="android.hardware.touchscreen" android:required="false"/>
  <uses-feature android:name="android.hardware.gamepad" android:required="false"/>
  <uses-permission android:name="android.permission.VIBRATE"/>
  <application android:label="@string/title" android:icon="@ICON@" android:appCategory="game"
      android:extractNativeLibs="true"
      android:theme="@android:style/Theme.NoTitleBar.Fullscreen">
    <activity android:name="org.natiny.GameActivity" android:exported="true"
        android:launchMode="singleInstance" android:screenOrientation="@ORIENTATION@"
        android:configChanges="density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|navigation|orientation|screenLayout|screenSize|smallestScreenSize|uiMode">
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>
